// jQuery: `done` runs at once but `then` in a timer; delegated events, ajax and the effects queue.
// in: chromium
// quiet: 400
import $ from 'jquery';

$('<ul id="list"><li class="item" data-id="7">One</li></ul>').appendTo('body');
$('#list').on('click', '.item', function (event) {
  console.log('click', $(this).data('id'), event.isTrigger ? 'triggered' : 'real');
  if (event.isTrigger) return;
  $.getJSON('/api/items').done((items) => {
    $('#list').append(items.map((item) => $('<li>').text(item).addClass('new')));
    console.log($('#list').html(), $('li:last').index());
    $(this)
      .delay(30)
      .fadeOut(60, () => console.log('faded', $(this).css('display')))
      .promise()
      .then(() => console.log('queue is empty'));
  });
});
$(() => {
  console.log('ready');
  const deferred = $.Deferred();
  deferred.then(() => console.log('then')).then(() => console.log('second then'));
  deferred.done(() => console.log('done'));
  setTimeout(() => console.log('timer'));
  Promise.resolve().then(() => console.log('native promise'));
  deferred.resolve();
  $('.item').trigger('click');
});
console.log('script ends');
